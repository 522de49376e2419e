//! Reads an event from each line, alone and inside a struct of its own, and writes it back.

use acme_shop::order_event::OrderEvent;
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
struct Batch {
    events: Vec<OrderEvent>,
}

fn through<T: Serialize + for<'a> Deserialize<'a>>(text: &str) -> String {
    let written = serde_json::from_str::<T>(text).and_then(|model| serde_json::to_string(&model));
    written.unwrap_or_else(|refusal| refusal.to_string())
}

fn main() {
    for line in std::io::stdin().lines().map(Result::unwrap) {
        if let Ok(OrderEvent::OrderPlaced(placed)) = serde_json::from_str(&line) {
            let total: acme_shop::common::Money = placed.order.total;
            let tree = serde_json::to_value(&total).unwrap();
            assert_eq!(total, serde_json::from_value(tree).unwrap());
        }
        println!("{}", through::<OrderEvent>(&line));
        println!("{}", through::<Batch>(&format!("{{\"events\": [{line}]}}")));
    }
}
