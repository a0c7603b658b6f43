// Command program previews and deploys the stack in the current folder, and fails if the next preview shows a change.
package main

import (
	"context"
	"os"

	"github.com/pulumi/pulumi/sdk/v3/go/auto"
	"github.com/pulumi/pulumi/sdk/v3/go/auto/optpreview"
	"github.com/pulumi/pulumi/sdk/v3/go/auto/optup"
	"github.com/pulumi/pulumi/sdk/v3/go/pulumi"
)

func program(ctx *pulumi.Context) error {
	callFunctions(ctx)
	declareFeatures(ctx, declareReadme(ctx))
	return nil
}

func main() {
	ctx := context.Background()
	stack := must(auto.SelectStackInlineSource(ctx, "test", "languages", program, auto.WorkDir(".")))
	printed := optpreview.ProgressStreams(os.Stdout)
	must(stack.Preview(ctx, printed))
	must(stack.Up(ctx, optup.ProgressStreams(os.Stdout)))
	must(stack.Preview(ctx, printed, optpreview.Refresh(), optpreview.ExpectNoChanges()))
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
