mod agent_banner;
mod header;
mod newsletter;
mod review_form;

pub use agent_banner::AgentBanner;
pub use header::Header;
pub use newsletter::Newsletter;
pub use review_form::ReviewForm;
