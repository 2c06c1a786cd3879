apiVersion: kubeproxy.config.k8s.io/v1alpha1
kind: KubeProxyConfiguration
clientConnection: {kubeconfig: /etc/kubernetes/proxy.conf}
mode: nftables
clusterCIDR: {{ .Cluster.PodCIDR }}
oomScoreAdj: 0
# The size of the conntrack table is the whole machine's, and its timeouts do not exist until a first rule loads it.
conntrack: {maxPerCore: 0, tcpEstablishedTimeout: 0s, tcpCloseWaitTimeout: 0s}
