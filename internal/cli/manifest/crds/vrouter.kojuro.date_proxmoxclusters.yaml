---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: proxmoxclusters.vrouter.kojuro.date
spec:
  group: vrouter.kojuro.date
  names:
    categories:
    - vrouter
    kind: ProxmoxCluster
    listKind: ProxmoxClusterList
    plural: proxmoxclusters
    shortNames:
    - pxc
    - proxmoxcluster
    singular: proxmoxcluster
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .spec.endpoints[0]
      name: Endpoint
      type: string
    - jsonPath: .status.conditions[?(@.type=="Synced")].status
      name: Synced
      type: string
    - jsonPath: .status.conditions[?(@.type=="Synced")].reason
      name: Reason
      type: string
    - jsonPath: .status.vms
      name: VMs
      type: integer
    - jsonPath: .status.lastSyncTime
      name: LastSync
      type: date
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .status.activeEndpoint
      name: Active
      priority: 1
      type: string
    - jsonPath: .status.conditions[?(@.type=="Synced")].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: ProxmoxCluster is the way to one Proxmox VE cluster, which the
          targets of its namespace share.
        properties:
          apiVersion:
            description: |-
              APIVersion defines the versioned schema of this representation of an object.
              Servers should convert recognized schemas to the latest internal value, and
              may reject unrecognized values.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#resources
            type: string
          kind:
            description: |-
              Kind is a string value representing the REST resource this object represents.
              Servers may infer this from the endpoint the client submits requests to.
              Cannot be updated.
              In CamelCase.
              More info: https://git.k8s.io/community/contributors/devel/sig-architecture/api-conventions.md#types-kinds
            type: string
          metadata:
            type: object
          spec:
            description: ProxmoxClusterSpec says where the Proxmox API is, and how
              to trust it and log in.
            properties:
              caSecretRef:
                description: CASecretRef holds the PEM certificates to trust in place
                  of the system's, such as the cluster's pve-root-ca.pem.
                properties:
                  key:
                    default: ca.crt
                    description: Key is the key in its data.
                    maxLength: 253
                    pattern: ^[-._a-zA-Z0-9]+$
                    type: string
                  name:
                    description: Name is the name of the Secret.
                    maxLength: 253
                    type: string
                required:
                - name
                type: object
              checkGuestUptime:
                default: true
                description: |-
                  CheckGuestUptime looks into each guest for a reboot that did not restart the VM. With false, a router at rest
                  is left alone until Proxmox's uptime shows that its VM was started anew.
                type: boolean
              credentialsRef:
                description: |-
                  CredentialsRef names a Secret of this namespace with the keys api-token-id and api-token-secret. Whoever sets
                  it, or says where it is sent, needs the right to get it.
                properties:
                  name:
                    description: Name is the name of the Secret.
                    maxLength: 253
                    type: string
                required:
                - name
                type: object
              endpoints:
                description: Endpoints are URLs of the cluster's nodes, such as https://pve1.example.com:8006.
                  They are tried in order.
                items:
                  maxLength: 2048
                  type: string
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              insecureSkipTLSVerify:
                default: false
                description: InsecureSkipTLSVerify accepts any certificate. It must
                  not be set together with caSecretRef.
                type: boolean
              maxConcurrentRequests:
                default: 64
                description: MaxConcurrentRequests is how many calls to guests a manager
                  has in flight at once. Listing the VMs comes on top.
                format: int32
                maximum: 256
                minimum: 1
                type: integer
              syncInterval:
                default: 60s
                description: SyncInterval is how often the VMs are listed. It must
                  be greater than zero, and less than 1s counts as 1s.
                maxLength: 32
                type: string
                x-kubernetes-validations:
                - message: must be a duration, such as 60s
                  rule: duration(self) == duration(self)
            required:
            - credentialsRef
            - endpoints
            type: object
          status:
            description: ProxmoxClusterStatus is what the last sync found.
            properties:
              activeEndpoint:
                description: ActiveEndpoint is the endpoint that answered. It is absent
                  while the sync fails.
                type: string
              conditions:
                description: Conditions report each part of the resource, and the
                  whole.
                items:
                  description: Condition contains details for one aspect of the current
                    state of this API Resource.
                  properties:
                    lastTransitionTime:
                      description: |-
                        lastTransitionTime is the last time the condition transitioned from one status to another.
                        This should be when the underlying condition changed.  If that is not known, then using the time when the API field changed is acceptable.
                      format: date-time
                      type: string
                    message:
                      description: |-
                        message is a human readable message indicating details about the transition.
                        This may be an empty string.
                      maxLength: 32768
                      type: string
                    observedGeneration:
                      description: |-
                        observedGeneration represents the .metadata.generation that the condition was set based upon.
                        For instance, if .metadata.generation is currently 12, but the .status.conditions[x].observedGeneration is 9, the condition is out of date
                        with respect to the current state of the instance.
                      format: int64
                      minimum: 0
                      type: integer
                    reason:
                      description: |-
                        reason contains a programmatic identifier indicating the reason for the condition's last transition.
                        Producers of specific condition types may define expected values and meanings for this field,
                        and whether the values are considered a guaranteed API.
                        The value should be a CamelCase string.
                        This field may not be empty.
                      maxLength: 1024
                      minLength: 1
                      pattern: ^[A-Za-z]([A-Za-z0-9_,:]*[A-Za-z0-9_])?$
                      type: string
                    status:
                      description: status of the condition, one of True, False, Unknown.
                      enum:
                      - "True"
                      - "False"
                      - Unknown
                      type: string
                    type:
                      description: type of condition in CamelCase or in foo.example.com/CamelCase.
                      maxLength: 316
                      pattern: ^([a-z0-9]([-a-z0-9]*[a-z0-9])?(\.[a-z0-9]([-a-z0-9]*[a-z0-9])?)*/)?(([A-Za-z0-9][-A-Za-z0-9_.]*)?[A-Za-z0-9])$
                      type: string
                  required:
                  - lastTransitionTime
                  - message
                  - reason
                  - status
                  - type
                  type: object
                type: array
                x-kubernetes-list-map-keys:
                - type
                x-kubernetes-list-type: map
              lastHandledReconcileAt:
                description: LastHandledReconcileAt repeats the switchyard.io/reconcile-now
                  annotation once that request has been handled.
                type: string
              lastSyncTime:
                description: LastSyncTime is when the VMs were last listed.
                format: date-time
                type: string
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the operator last acted on.
                format: int64
                type: integer
              vms:
                description: VMs counts the QEMU VMs that the token may see. It is
                  absent while the sync fails.
                format: int32
                type: integer
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
