"""One club in one SQLite file: inbox, journal, documents, deadlines and outbox."""
