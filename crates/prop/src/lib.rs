//! A client for the console of Breadcade's LCD games.
