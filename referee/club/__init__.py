"""The judge: a function from stored documents, a message and a time to what should change."""
