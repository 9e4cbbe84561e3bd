"""The rules that a table can switch on."""
