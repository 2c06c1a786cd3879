package machine

import (
	"context"
	"time"

	"k8s.io/client-go/discovery"
	"k8s.io/client-go/tools/clientcmd"
)

// APIReady returns a check that a cluster's API server serves the path.
func APIReady(kubeconfig, path string) func(context.Context) error {
	return func(ctx context.Context) error {
		config, err := clientcmd.BuildConfigFromFlags("", kubeconfig)
		if err != nil {
			return err
		}
		config.Timeout, config.QPS = 5*time.Second, -1
		api, err := discovery.NewDiscoveryClientForConfig(config)
		if err != nil {
			return err
		}
		return api.RESTClient().Get().AbsPath(path).MaxRetries(0).Do(ctx).Error()
	}
}
