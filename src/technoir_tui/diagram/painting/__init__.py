"""From a layout to characters, with labels."""
