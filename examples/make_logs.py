"""Writes the two synthetic cascade logs in this folder. No model or user is behind them."""

import csv
import json
import random
from datetime import date, timedelta
from pathlib import Path

HERE = Path(__file__).parent
# A stated confidence: how often it is given, and how often the answer is then right.
LEVELS = {
    0.3: (2, 0.35),
    0.5: (4, 0.5),
    0.6: (6, 0.6),
    0.8: (10, 0.7),
    0.85: (6, 0.75),
    0.9: (30, 0.82),
    0.95: (42, 0.88),
}


def confidence(rng: random.Random) -> float:
    return rng.choices(list(LEVELS), [often for often, _ in LEVELS.values()])[0]


def request(rng: random.Random, number: int) -> dict[str, object]:
    stated, unanswerable = confidence(rng), rng.random() < 0.06
    right = not unanswerable and rng.random() < LEVELS[stated][1]
    strong = not unanswerable and rng.random() < (0.97 if right else 0.7)
    return {
        "timestamp": date(2026, 3, 2) + timedelta(days=number * 42 // 400),
        "confidence": stated,
        "cheap_correct": int(right),
        "strong_correct": int(strong),
        "unanswerable": int(unanswerable),
        "verifier_agrees": int(rng.random() < (0.92 if right else 0.3)),
        "cheap_cost": round(rng.uniform(0.0002, 0.0006), 5),
        "strong_cost": round(rng.uniform(0.004, 0.012), 4),
    }


def candidate(rng: random.Random, line: int) -> dict[str, object]:
    stated = confidence(rng)
    right = rng.random() < LEVELS[stated][1]
    fact, invention = (f"Line {line} leaves at 0{hour}:15" for hour in rng.sample(range(5, 10), 2))
    answer = fact if right else invention
    claims = [{"text": answer, "quote": answer}] if rng.random() < (0.9 if right else 0.2) else []
    return {
        "answer": answer,
        "context": f"{fact} on weekdays.",
        "claims": claims,
        "confidence": stated,
        "cheap_correct": right,
    }


def main() -> None:
    rng = random.Random(1)
    rows = [request(rng, number) for number in range(400)]
    with (HERE / "cascade.csv").open("w", newline="") as file:
        writer = csv.DictWriter(file, rows[0], lineterminator="\n")
        writer.writeheader()
        writer.writerows(rows)
    lines = (json.dumps(candidate(rng, line)) + "\n" for line in range(1, 41))
    (HERE / "candidates.jsonl").write_text("".join(lines))


if __name__ == "__main__":
    main()
