"""Reading a city from an outline, as people type or paste one."""
