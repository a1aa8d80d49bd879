//! Whether agents can see a tool, and why not.

use std::{error::Error, fmt};

use implicit_clone::ImplicitClone;
use yew_webmcp_schema::SchemaError;

/// Whether agents can see a tool.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum ToolStatus {
    /// There is no WebMCP here. This is also the status on a server and during the first render.
    #[default]
    Unsupported,
    /// The tool is not enabled.
    Disabled,
    /// The browser has not answered yet.
    Registering,
    /// The browser has accepted the tool.
    Registered,
    /// The tool was refused. The reason's text says how to mend that.
    Failed(RegistrationError),
}

impl ImplicitClone for ToolStatus {}

/// Why a tool could not be registered.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RegistrationError {
    /// Another tool in this document has the name. This one takes over when that one leaves.
    DuplicateName,
    /// The name is empty, too long, or has characters that are not allowed.
    InvalidName,
    /// The description is empty.
    EmptyDescription,
    /// The input schema cannot be enforced.
    Schema(SchemaError),
    /// An entry of `exposed_to` is not a secure origin.
    InsecureOrigin,
    /// A permissions policy forbids tools in this document.
    PermissionsPolicy,
    /// The page has opted out of origin-keyed agent clusters.
    NotOriginKeyed,
    /// The second module of a split build could not be fetched. It is tried again.
    Download,
    /// The browser refused for another reason, given in its words.
    Browser(String),
}

impl fmt::Display for RegistrationError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::DuplicateName => {
                "another tool on this page has the name: rename one, or enable one at a time"
            }
            Self::InvalidName => {
                "the name is not valid: use 1 to 128 ASCII letters, digits, `_`, `-` or `.`"
            }
            Self::EmptyDescription => "the description is empty: say what the tool does",
            Self::Schema(error) => return error.fmt(f),
            Self::InsecureOrigin => {
                "`exposed_to` holds an insecure origin: list only HTTPS or localhost origins"
            }
            Self::PermissionsPolicy => {
                "a permissions policy forbids tools here: allow `tools` in the Permissions-Policy \
                 header, and give a cross-origin frame allow=\"tools\""
            }
            Self::NotOriginKeyed => {
                "the page is not origin-keyed: stop sending `Origin-Agent-Cluster: ?0`"
            }
            Self::Download => {
                "the runtime could not be downloaded: it is tried again, so check the network"
            }
            Self::Browser(message) => return write!(f, "the browser refused it: {message}"),
        })
    }
}

impl Error for RegistrationError {}
