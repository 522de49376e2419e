//! A program that was written against the output of commit 53f5d32.
pub mod money;
pub mod samewise;
pub mod tabs;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut tab = tabs::TAB_CODEC.decode(br#"{"total":{"cents":5},"state":"open","table":7}"#)?;
    tab.total = money::Money::new(tab.total.cents);
    tab.state = tabs::TabState::Open;
    println!("{}", tabs::TAB_CODEC.encode(&tab)?);
    if let Err(refusal) = money::decode(br#"{"cents":-1}"#) {
        println!("{} {}", refusal.errors[0].path, refusal.errors[0].keyword);
    }
    Ok(())
}
