"""Storage: tables, the records in them, and the queries that find them."""
