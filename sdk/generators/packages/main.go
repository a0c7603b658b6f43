// Command packages writes the sources of the Python, Node.js and Go SDKs with Pulumi's own generators.
//
// Usage: packages SCHEMA FOLDER
package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path"
	"path/filepath"

	golang "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"github.com/pulumi/pulumi/sdk/v3/go/common/tokens"
)

// The generated files name this as the tool that wrote them.
const tool = "pulumi"

type files = map[string][]byte

var generators = map[string]func(*schema.Package) (files, error){
	"python": pythonPackage,
	"nodejs": func(pkg *schema.Package) (files, error) {
		return nodejs.GeneratePackage(tool, pkg, nil, nil, false, nil)
	},
	"go": goModule,
}

// A function with no plain form leaves that name to its module, and a call would fail with "'module' object is not
// callable". Once the name is deleted, Python suggests the output form.
func pythonPackage(pkg *schema.Package) (files, error) {
	sources, err := python.GeneratePackage(tool, pkg, nil, nil)
	if err != nil {
		return nil, err
	}
	index := path.Join(pkg.Language["python"].(python.PackageInfo).PackageName, "__init__.py")
	for _, function := range pkg.Functions {
		if !function.Plain {
			name := python.PyName(tokens.Type(function.Token).Name().String())
			sources[index] = fmt.Appendf(sources[index], "del globals()[%q]\n", name)
		}
	}
	return sources, nil
}

// Pulumi's generator writes no go.mod. Its import paths expect the packages in the module's folder "go".
func goModule(pkg *schema.Package) (files, error) {
	sources, err := golang.GeneratePackage(tool, pkg, nil)
	module := files{"go.mod": fmt.Appendf(nil, "module %s\n", golang.ExtractModulePath(pkg.Reference()))}
	for name, content := range sources {
		module[filepath.Join("go", name)] = content
	}
	return module, err
}

func main() {
	if len(os.Args) != 3 {
		fail("Usage: packages SCHEMA FOLDER")
	}
	for language := range generators {
		if err := write(language, os.Args[1], filepath.Join(os.Args[2], language)); err != nil {
			fail(fmt.Errorf("%s: %w", language, err))
		}
	}
}

// A generator changes the package that it is given, so each reads the schema anew.
func write(language, schemaFile, folder string) error {
	text, err := os.ReadFile(schemaFile)
	if err != nil {
		return err
	}
	var spec schema.PackageSpec
	if err := json.Unmarshal(text, &spec); err != nil {
		return err
	}
	pkg, err := schema.ImportSpec(spec, nil, schema.NewNullLoader(), schema.ValidationOptions{})
	if err != nil {
		return err
	}
	generated, err := generators[language](pkg)
	if err != nil {
		return err
	}
	for name, content := range generated {
		file := filepath.Join(folder, name)
		if err := os.MkdirAll(filepath.Dir(file), 0o755); err != nil {
			return err
		}
		if err := os.WriteFile(file, content, 0o644); err != nil {
			return err
		}
	}
	return nil
}

// Pulumi's libraries silence the package log.
func fail(problem any) {
	fmt.Fprintln(os.Stderr, problem)
	os.Exit(1)
}
