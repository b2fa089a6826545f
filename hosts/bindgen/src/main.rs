//! `wasm-bindgen --target web`, with nothing to install and no version to keep in step.

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder] = &arguments[..] else { return Err("usage: bindgen MODULE.wasm FOLDER".into()) };
    let mut bindgen = wasm_bindgen_cli_support::Bindgen::new();
    Ok(bindgen
        .input_path(module)
        .remove_name_section(true)
        .web(true)?
        .omit_default_module_path(false)
        .generate(folder)?)
}
