"""Anyone's card files: a source lists each card's cells, the bands settle their order, and every card is checked."""
