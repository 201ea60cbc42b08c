"""The sums, conditions and sentences that packs are written with."""
