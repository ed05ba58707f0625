// `cargo xtask web` puts the package's bundle here, as esptool.js.
export * from "esptool-js";
