mod declarative;
mod drafts;
mod filling;
mod harness;
mod person;
mod publishing;
mod reading;
