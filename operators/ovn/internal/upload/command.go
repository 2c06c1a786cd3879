package upload

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os/signal"
	"syscall"

	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

// Main runs the subcommand with the arguments that follow its name, and returns the exit status.
func Main(args []string, log io.Writer) int {
	var options Options
	flags := flag.NewFlagSet(specs.UploadCommand, flag.ContinueOnError)
	flags.SetOutput(log)
	flags.StringVar(&options.Snapshots, "snapshots", "", "The `folder` of the snapshots.")
	flags.StringVar(&options.Credentials, "credentials", "", "The `folder` with access-key-id, secret-access-key and perhaps ca.crt.")
	flags.StringVar(&options.Endpoint, "endpoint", "", "The server, as https://HOST or https://HOST:PORT.")
	flags.StringVar(&options.Region, "region", "", "The bucket's region. Without it the server is asked.")
	flags.StringVar(&options.Bucket, "bucket", "", "The bucket, which must exist.")
	flags.StringVar(&options.Prefix, "prefix", "", "The folder of the objects.")
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() > 0 || options.Snapshots == "" || options.Credentials == "" || options.Endpoint == "" || options.Bucket == "" {
		fmt.Fprintf(log, "%s takes only flags, and needs --snapshots, --credentials, --endpoint and --bucket\n", specs.UploadCommand)
		return 2
	}

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, specs.BackupDeadline)
	defer cancel()
	if err := Run(ctx, options, log); err != nil {
		fmt.Fprintln(log, err)
		return 1
	}
	return 0
}
