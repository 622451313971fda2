"""`verify`: each route checked against the others."""
