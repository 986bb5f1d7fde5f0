"""The YAML files, which owners may edit."""
