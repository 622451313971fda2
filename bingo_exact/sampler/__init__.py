"""The sampled route: it deals cards, shuffles balls and plays, and shares no mathematics with the others."""
