"""Many games in NumPy arrays, stepped together, and the Gymnasium environments made of them."""
