//! Uses large linked models as modules of a crate, on a thread with the usual small stack.

mod chain;
mod links;
mod ring;
mod wide;

fn is_send<T: Send + Sync>(_: &T) {}

macro_rules! round_trip {
    ($module:ident) => {{
        for text in include_str!(concat!(stringify!($module), ".jsonl")).lines() {
            let model = $module::decode(text.as_bytes()).unwrap();
            // A derived `clone` of the widest record takes more stack than anything of ours.
            assert!(stringify!($module) == "wide" || model == model.clone());
            assert!(!format!("{model:?}").is_empty());
            is_send(&model);
            $module::validate(&model).unwrap();
            println!("{}", $module::encode(&model).unwrap());
            let options = $module::DecodeOptions { defaults: true, ..Default::default() };
            let filled = $module::decode_with(text.as_bytes(), options).unwrap();
            println!("{}", $module::encode(&filled).unwrap());
        }
    }};
}

fn main() {
    for work in [|| round_trip!(chain), || round_trip!(links), || round_trip!(ring), || round_trip!(wide)] {
        let thread = std::thread::Builder::new().stack_size(2 << 20).spawn(work);
        thread.unwrap().join().unwrap();
    }
}
