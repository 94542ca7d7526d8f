def _bundle(files: "dict[str, str]") -> None:
    """Lets `import` find modules among these texts, by the paths that their files had."""
    import sys
    from importlib.machinery import ModuleSpec, PathFinder
    from types import ModuleType

    class Importer:
        def find_spec(self, name: str, *_: object) -> "ModuleSpec | None":
            stem = name.replace(".", "/")
            for path, is_package in (stem + "/__init__.py", True), (stem + ".py", False):
                if path in files:
                    return ModuleSpec(name, self, origin=path, is_package=is_package)  # type: ignore
            return None

        def create_module(self, _: ModuleSpec) -> None:
            return None

        def exec_module(self, module: ModuleType) -> None:
            path = str(module.__spec__ and module.__spec__.origin)
            module.__file__ = path
            exec(compile(files[path], path, "exec", dont_inherit=True), vars(module))

    sys.meta_path.insert(sys.meta_path.index(PathFinder), Importer())
