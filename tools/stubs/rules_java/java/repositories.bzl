"""Rungs has no Java, so there is nothing to register."""

def rules_java_dependencies():
    return None

def rules_java_toolchains():
    return None
