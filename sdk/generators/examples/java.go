package main

import (
	"fmt"
	"iter"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/pulumi/pulumi/pkg/v3/codegen/schema"
	"gopkg.in/yaml.v3"
)

const javaClass = `%s

public class App {
    public static void main(String[] args) {
        Pulumi.run(ctx -> {
            %s
        });
    }
}`

const nextCall = "\n        "

var (
	reference = regexp.MustCompile(`^\$\{(\w+)(\..+)}$`)
	accessor  = regexp.MustCompile(`\.\w+`)
	listIndex = regexp.MustCompile(`\[(\d+)]`)
)

// javaProgram writes the SDK's short form, and only as much of it as the examples need. Pulumi's Java generator
// knows no short form, and fails on a map of objects, on a list's index and on a function with no arguments.
type javaProgram struct {
	spec       schema.PackageSpec
	classes    []string
	results    []string
	statements []string
}

func toJava(source string, spec schema.PackageSpec) (string, error) {
	var document struct{ Variables, Resources, Outputs yaml.Node }
	if err := yaml.Unmarshal([]byte(source), &document); err != nil {
		return "", err
	}
	program := javaProgram{spec: spec}
	for name, variable := range entries(&document.Variables) {
		program.invoke(name, child(variable, "fn::invoke"))
	}
	for name, resource := range entries(&document.Resources) {
		program.declare(name, resource)
	}
	for name, output := range entries(&document.Outputs) {
		program.add("ctx.export(%q, %s);", name, program.value(output))
	}
	imports := []string{"import com.pulumi.Pulumi;"}
	for _, class := range slices.Compact(slices.Sorted(slices.Values(program.classes))) {
		imports = append(imports, "import com.pulumi.proxmox."+class+";")
	}
	body := strings.ReplaceAll(strings.Join(program.statements, "\n"), "\n", "\n            ")
	return fmt.Sprintf(javaClass, strings.Join(imports, "\n"), body), nil
}

func (p *javaProgram) add(format string, values ...any) {
	p.statements = append(p.statements, fmt.Sprintf(format, values...))
}

func (p *javaProgram) invoke(name string, call *yaml.Node) {
	function, arguments := memberName(child(call, "function").Value), ""
	if inputs := p.spec.Functions["proxmox:index:"+function].Inputs; inputs != nil {
		class := strings.ToUpper(function[:1]) + function[1:] + "Args"
		arguments = p.builder(class, child(call, "arguments"), inputs.Properties)
		p.classes = append(p.classes, "inputs."+class)
	}
	p.classes = append(p.classes, "ProxmoxFunctions")
	p.results = append(p.results, name)
	p.add("var %s = ProxmoxFunctions.%s(%s);", name, function, arguments)
}

func (p *javaProgram) declare(name string, resource *yaml.Node) {
	class := memberName(child(resource, "type").Value)
	inputs := p.spec.Resources["proxmox:index:"+class].InputProperties
	p.classes = append(p.classes, class, class+"Args")
	p.add("var %s = new %s(%q, %s);", name, class, name, p.builder(class+"Args", child(resource, "properties"), inputs))
}

func (p *javaProgram) builder(class string, object *yaml.Node, properties map[string]schema.PropertySpec) string {
	calls := append(p.setters(object, properties), ".build()")
	return class + ".builder()" + nextCall + strings.Join(calls, nextCall)
}

func (p *javaProgram) setters(object *yaml.Node, properties map[string]schema.PropertySpec) []string {
	var calls []string
	for name, node := range entries(object) {
		property := properties[name].TypeSpec
		one := singular(name)
		switch {
		case property.AdditionalProperties != nil:
			for key, entry := range entries(node) {
				calls = append(calls, fmt.Sprintf(".%s(%q, %s)", one, key, p.argument(one, entry, *property.AdditionalProperties)))
			}
		case node.Kind == yaml.SequenceNode && node.Content[0].Kind == yaml.MappingNode:
			for _, item := range node.Content {
				calls = append(calls, fmt.Sprintf(".%s(%s)", one, p.argument(one, item, *property.Items)))
			}
		default:
			calls = append(calls, fmt.Sprintf(".%s(%s)", name, p.argument(name, node, property)))
		}
	}
	return calls
}

func singular(name string) string {
	if stem, found := strings.CutSuffix(name, "ies"); found {
		return stem + "y"
	}
	return strings.TrimSuffix(name, "s")
}

func (p *javaProgram) argument(name string, node *yaml.Node, kind schema.TypeSpec) string {
	switch node.Kind {
	case yaml.MappingNode:
		properties := p.spec.Types[strings.TrimPrefix(kind.Ref, "#/types/")].Properties
		return name + " -> " + name + strings.Join(p.setters(node, properties), "")
	case yaml.SequenceNode:
		var items []string
		for _, item := range node.Content {
			items = append(items, p.value(item))
		}
		return strings.Join(items, ", ")
	default:
		return p.value(node)
	}
}

func (p *javaProgram) value(scalar *yaml.Node) string {
	// A list or an object has an empty Value, which would compile as a call with no arguments.
	if scalar.Kind != yaml.ScalarNode {
		panic(fmt.Sprintf("line %d of an example: no Java is known for this list or object", scalar.Line))
	}
	if parts := reference.FindStringSubmatch(scalar.Value); parts != nil {
		getters := listIndex.ReplaceAllString(accessor.ReplaceAllString(parts[2], "$0()"), ".get($1)")
		if slices.Contains(p.results, parts[1]) {
			return parts[1] + ".applyValue(result -> result" + getters + ")"
		}
		return parts[1] + getters
	}
	if scalar.Tag == "!!str" {
		return strconv.Quote(scalar.Value)
	}
	return scalar.Value
}

// entries yields a mapping's keys and values in the order in which they are written.
func entries(mapping *yaml.Node) iter.Seq2[string, *yaml.Node] {
	return func(yield func(string, *yaml.Node) bool) {
		for pair := range slices.Chunk(mapping.Content, 2) {
			if !yield(pair[0].Value, pair[1]) {
				return
			}
		}
	}
}

// child is the value of a key, or an empty node.
func child(mapping *yaml.Node, wanted string) *yaml.Node {
	for key, value := range entries(mapping) {
		if key == wanted {
			return value
		}
	}
	return &yaml.Node{}
}
