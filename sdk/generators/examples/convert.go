package main

import (
	"context"
	"regexp"
	"strings"

	"github.com/blang/semver"
	"github.com/hashicorp/hcl/v2"
	"github.com/pulumi/pulumi-yaml/pkg/pulumiyaml"
	yaml "github.com/pulumi/pulumi-yaml/pkg/pulumiyaml/codegen"
	golang "github.com/pulumi/pulumi/pkg/v3/codegen/go"
	"github.com/pulumi/pulumi/pkg/v3/codegen/hcl2/syntax"
	"github.com/pulumi/pulumi/pkg/v3/codegen/nodejs"
	"github.com/pulumi/pulumi/pkg/v3/codegen/pcl"
	"github.com/pulumi/pulumi/pkg/v3/codegen/python"
	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

type programGenerator func(*pcl.Program) (map[string][]byte, hcl.Diagnostics, error)

func toTypeScript(source string, spec schema.PackageSpec) (string, error) {
	return convert(source, spec, nodejs.GenerateProgram, "index.ts")
}

func toPython(source string, spec schema.PackageSpec) (string, error) {
	return convert(source, spec, python.GenerateProgram, "__main__.py")
}

// Pulumi's Go generator writes two calls that its SDK does not have.
func toGo(source string, spec schema.PackageSpec) (string, error) {
	code, err := convert(source, spec, golang.GenerateProgram, "main.go")
	// A function with no arguments takes no empty map.
	code = strings.ReplaceAll(code, ", map[string]interface{}{}, nil)", ")")
	// GetX reads the resource X, so the function getX is named LookupX.
	for token := range spec.Resources {
		code = regexp.MustCompile(`\.Get(`+memberName(token)+`(Args)?)\b`).ReplaceAllString(code, ".Lookup$1")
	}
	return code, err
}

// A generator changes the program and the package that it is given, so each conversion binds its own.
func convert(source string, spec schema.PackageSpec, generate programGenerator, mainFile string) (string, error) {
	pkg, err := schema.ImportSpec(spec, nil, schema.ValidationOptions{})
	if err != nil {
		return "", err
	}
	program, err := bind(source, pkg)
	if err != nil {
		return "", err
	}
	files, diagnostics, err := generate(program)
	return string(files[mainFile]), failure(diagnostics, err)
}

func bind(source string, pkg *schema.Package) (*pcl.Program, error) {
	loader := onePackage{pkg}
	template, yamlDiagnostics, err := pulumiyaml.LoadYAMLBytes("Pulumi.yaml", []byte(source))
	if err := failure(yamlDiagnostics.HCL(), err); err != nil {
		return nil, err
	}
	text, diagnostics, err := yaml.ConvertTemplateIL(template, loader)
	if err := failure(diagnostics, err); err != nil {
		return nil, err
	}
	parser := syntax.NewParser()
	err = parser.ParseFile(strings.NewReader(text), "program.pp")
	if err := failure(parser.Diagnostics, err); err != nil {
		return nil, err
	}
	options := []pcl.BindOption{pcl.Loader(loader)}
	for _, function := range pkg.Functions {
		// Unless told otherwise, the generators call the plain form even of a function that has none.
		if !function.Plain && strings.Contains(text, function.Token) {
			options = append(options, pcl.PreferOutputVersionedInvokes)
		}
	}
	program, diagnostics, err := pcl.BindProgram(parser.Files, options...)
	return program, failure(diagnostics, err)
}

func failure(diagnostics hcl.Diagnostics, err error) error {
	if diagnostics.HasErrors() {
		return diagnostics
	}
	return err
}

// onePackage answers every request for a schema with the provider's, so that no plugin is needed.
type onePackage struct{ pkg *schema.Package }

func (o onePackage) LoadPackage(string, *semver.Version) (*schema.Package, error) {
	return o.pkg, nil
}

func (o onePackage) LoadPackageV2(context.Context, *schema.PackageDescriptor) (*schema.Package, error) {
	return o.pkg, nil
}

func (o onePackage) LoadPackageReference(string, *semver.Version) (schema.PackageReference, error) {
	return o.pkg.Reference(), nil
}

func (o onePackage) LoadPackageReferenceV2(context.Context, *schema.PackageDescriptor) (schema.PackageReference, error) {
	return o.pkg.Reference(), nil
}
