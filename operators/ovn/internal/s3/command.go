// Package s3 copies snapshots to a bucket and back. It is the program of the containers that do so in Jobs.
package s3

import (
	"context"
	"flag"
	"fmt"
	"io"
	"os/signal"
	"path"
	"strings"
	"syscall"

	"github.com/switchyard-operators/switchyard/operators/ovn/api/v1alpha1"
	"github.com/switchyard-operators/switchyard/operators/ovn/internal/specs"
)

type options struct {
	// Snapshots and Credentials are folders.
	Snapshots, Credentials           string
	Endpoint, Region, Bucket, Prefix string
	// Snapshot and Databases say what is downloaded.
	Snapshot, Databases string
}

func (o options) key(file string) string { return path.Join(strings.Trim(o.Prefix, "/"), file) }

// Main runs a subcommand with the arguments that follow its name, and returns the exit status.
func Main(command string, args []string, log io.Writer) int {
	var options options
	flags := flag.NewFlagSet(command, flag.ContinueOnError)
	flags.SetOutput(log)
	flags.StringVar(&options.Snapshots, "snapshots", "", "The `folder` of the snapshots.")
	flags.StringVar(&options.Credentials, "credentials", "", "The `folder` with access-key-id, secret-access-key and perhaps ca.crt.")
	flags.StringVar(&options.Endpoint, "endpoint", "", "The server, as https://HOST or https://HOST:PORT.")
	flags.StringVar(&options.Region, "region", "", "The bucket's region. Without it the server is asked.")
	flags.StringVar(&options.Bucket, "bucket", "", "The bucket, which must exist.")
	flags.StringVar(&options.Prefix, "prefix", "", "The folder of the objects.")
	run := upload
	if command == specs.DownloadCommand {
		run = download
		flags.StringVar(&options.Snapshot, "snapshot", v1alpha1.LatestSnapshot, "The time in the snapshot's name.")
		flags.StringVar(&options.Databases, "databases", "nb", "nb, sb, or both with a space between them.")
	}
	if flags.Parse(args) != nil {
		return 2
	}
	if flags.NArg() > 0 || options.Snapshots == "" || options.Credentials == "" || options.Endpoint == "" || options.Bucket == "" {
		fmt.Fprintf(log, "%s takes only flags, and needs --snapshots, --credentials, --endpoint and --bucket\n", command)
		return 2
	}

	ctx, stop := signal.NotifyContext(context.Background(), syscall.SIGTERM, syscall.SIGINT)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, specs.BackupDeadline)
	defer cancel()
	if err := run(ctx, options, log); err != nil {
		fmt.Fprintln(log, err)
		return 1
	}
	return 0
}
