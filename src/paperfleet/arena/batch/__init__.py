"""Many games in NumPy arrays, stepped together, and the Gymnasium environments made of them.

Nothing here keeps a view of another's array: a pickle or a deep copy would part the two.
"""
