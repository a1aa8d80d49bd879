mod agent_banner;
mod header;
mod newsletter;
mod notices;
mod review_form;
mod review_list;

pub use agent_banner::AgentBanner;
pub use header::Header;
pub use newsletter::Newsletter;
pub use notices::Notices;
pub use review_form::ReviewForm;
pub use review_list::ReviewList;
