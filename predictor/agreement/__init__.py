"""Agreement, consensus and annotator quality. Import the module you need: most load NumPy."""
