def GameSounds(*_arguments: object) -> None:
    pass
