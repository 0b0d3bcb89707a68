"""The replay: records a run line by line, and shows it as one web page."""
