"""The whole game as a static site. It runs under Pyodide in a Web Worker, and shows in the same page as a guest's."""
