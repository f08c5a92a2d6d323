"""A character's life: its arrival, its sheet, its farewell."""
