//! The state of Breadcade's arcade, which its window and its terminal form draw.
