//! Prints models that hold secrets, and writes a response that has been given one.

mod vault;

use vault::*;

fn main() -> Result<(), ValidationError> {
    let text = br#"{
        "owner": "ann", "pin": "hush", "codes": ["hush"], "word": "hush-b", "pair": ["a", "hush"],
        "either": "hush", "keys": {"label": "x", "any": "hush"}, "seed": {"phrase": "hush"},
        "cards": [{"last4": "4242", "cvc": "hush"}]
    }"#;
    let vault = VAULT_CODEC.decode(text)?;
    println!("{vault:?}");
    println!("{}", format!("{vault:#?}").replace('\n', ""));
    let Vault {
        pin,
        word,
        pair,
        either,
        seed,
        ..
    } = &vault;
    println!("{pin:?} {word:?} {pair:?} {either:?} {seed:?}");

    let mut card = CardResponse::default();
    card.extras
        .insert("cvc".into(), JsonValue::String("hush".into()));
    card.extras.insert("other".into(), JsonValue::Int(1));
    println!("{card:?}");
    println!("{}", CARD_RESPONSE_CODEC.encode(&card)?);
    println!("{:?}", CARD_RESPONSE_CODEC.to_value(&card)?);
    println!(
        "{:?}",
        DOOR_CODEC.decode(br#"{"pin": "hush", "opens": {}}"#)
    );
    Ok(())
}
