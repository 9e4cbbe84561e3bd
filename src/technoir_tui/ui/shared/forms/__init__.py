"""Forms. Each is made from a command in the registry, and builds a line of the language."""
