"""Every statement, name, function, property, operator and core event, each declared once.

An entry holds its form with types, an English sentence, and the Python that it lowers to. The checker,
the interpreter and the language reference all read these, so they cannot drift apart.
"""
