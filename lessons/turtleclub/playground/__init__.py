"""The playground's Python half. It runs in the pupil's browser, in Pyodide."""
