"""The passes that make the code IR into valid Rust. package.py runs them in order."""
