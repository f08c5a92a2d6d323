"""Reading what people type and paste: lists, tables and dice."""
