// Command bench measures the operators at fleet scale, and prints one table. Run it in the checkout's root.
package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/signal"
	"strings"
	"syscall"

	"github.com/switchyard-operators/switchyard/tests/bench"
)

func main() {
	options := bench.Options{Sizes: bench.FullSizes(), Log: os.Stderr}
	flag.StringVar(&options.Programs, "programs", "bin", "Folder with the operators' programs.")
	flag.StringVar(&options.Charts, "charts", "charts", "Folder with their charts.")
	flag.StringVar(&options.Profiles, "profiles", "", "Folder for the operators' logs and for profiles of each timed change.")
	flag.Usage = func() {
		fmt.Fprintf(os.Stderr, "Usage: bench [flags] [%s]...\n", strings.Join(bench.Names(), " | "))
		flag.PrintDefaults()
	}
	flag.Parse()

	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	rows, err := bench.Run(ctx, options, flag.Args()...)
	stop()
	fmt.Print(bench.Table(rows))
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}
