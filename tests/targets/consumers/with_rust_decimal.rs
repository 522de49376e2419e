//! Reads a ledger from each line. It prints what rust_decimal and serde_json make of it.

mod ledger;

use std::error::Error;

use ledger::{Decimal, Ledger};

fn through_rust_decimal(ours: &Decimal) -> Result<Decimal, Box<dyn Error>> {
    let theirs = rust_decimal::Decimal::from_str_exact(&ours.to_plain_string())?;
    let back: Decimal = theirs.to_string().parse()?;
    Ok(back)
}

fn show(result: Result<impl ToString, impl ToString>) {
    let shown = result.map_or_else(|why| format!("error: {}", why.to_string()), |x| x.to_string());
    println!("{shown}");
}

fn main() -> Result<(), Box<dyn Error>> {
    for line in std::io::stdin().lines() {
        let line = line?;
        let model = ledger::decode(line.as_bytes())?;
        show(through_rust_decimal(&model.amount.clone().unwrap_or_default()));
        show(serde_json::to_string(&model));
        show(serde_json::from_str::<Ledger>(&line).map(|read| ledger::encode(&read).unwrap()));
    }
    Ok(())
}
