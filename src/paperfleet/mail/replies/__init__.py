"""Reading a reply, with no server: message, then the sender's own words, then what they ask for.

A wrong salvo can't be taken back, while asking again costs one mail. So every cell in the
sender's words must be either in the one salvo or explained away, or the reply is `Unclear`.
"""
