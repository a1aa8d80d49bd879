mod cart;
mod catalogue;
mod product;

pub use cart::CartPage;
pub use catalogue::CataloguePage;
pub use product::ProductPage;
