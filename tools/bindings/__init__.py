"""The generator of Keel's bindings. `headers`, `model`, `roles` and `layout` know no target language."""
