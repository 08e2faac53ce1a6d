// Replace this file with the layer's first source.
