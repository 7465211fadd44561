"""Reading a reply, with no server: the message, the sender's own words, then the form they take.

Prose is never interpreted. Only a closed form acts, and every list of words is an allow-list:
a word that it lacks costs one more letter, never a wrong move.
"""
