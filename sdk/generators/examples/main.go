// Command examples converts the YAML example of each resource and function in the schema. For each it writes
// FOLDER/NAME.md, which holds one code block for each other language.
//
// Usage: examples SCHEMA FOLDER
//
// It is a module of its own, because Pulumi's converter does not compile against the libraries of the current CLI.
package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
)

var yamlBlock = regexp.MustCompile("(?s)```yaml\n(.*?)```")

var languages = []struct {
	name    string
	convert func(source string, spec schema.PackageSpec) (string, error)
}{{"typescript", toTypeScript}, {"python", toPython}, {"go", toGo}, {"java", toJava}}

func main() {
	if len(os.Args) != 3 {
		fail("Usage: examples SCHEMA FOLDER")
	}
	if err := writeAll(os.Args[1], os.Args[2]); err != nil {
		fail(err)
	}
}

func writeAll(schemaFile, folder string) error {
	text, err := os.ReadFile(schemaFile)
	if err != nil {
		return err
	}
	var spec schema.PackageSpec
	if err := json.Unmarshal(text, &spec); err != nil {
		return err
	}
	descriptions := map[string]string{}
	for token, resource := range spec.Resources {
		descriptions[token] = resource.Description
	}
	for token, function := range spec.Functions {
		descriptions[token] = function.Description
	}
	for token, description := range descriptions {
		example := yamlBlock.FindStringSubmatch(description)
		if example == nil {
			continue
		}
		var page bytes.Buffer
		for _, language := range languages {
			code, err := language.convert(example[1], spec)
			if err != nil {
				return fmt.Errorf("the example of %s, in %s: %w", token, language.name, err)
			}
			fmt.Fprintf(&page, "```%s\n%s\n```\n", language.name, strings.TrimSpace(code))
		}
		path := filepath.Join(folder, memberName(token)+".md")
		if err := os.WriteFile(path, page.Bytes(), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func memberName(token string) string {
	return token[strings.LastIndex(token, ":")+1:]
}

// Pulumi's libraries silence the package log.
func fail(problem any) {
	fmt.Fprintln(os.Stderr, problem)
	os.Exit(1)
}
