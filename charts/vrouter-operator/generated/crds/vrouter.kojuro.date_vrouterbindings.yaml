---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  annotations:
    controller-gen.kubebuilder.io/version: v0.23.0
  name: vrouterbindings.vrouter.kojuro.date
spec:
  group: vrouter.kojuro.date
  names:
    categories:
    - vrouter
    kind: VRouterBinding
    listKind: VRouterBindingList
    plural: vrouterbindings
    shortNames:
    - vrb
    - vrouterbinding
    singular: vrouterbinding
  scope: Namespaced
  versions:
  - additionalPrinterColumns:
    - jsonPath: .status.conditions[?(@.type=="Ready")].status
      name: Ready
      type: string
    - jsonPath: .status.routers.total
      name: Routers
      type: integer
    - jsonPath: .status.routers.applied
      name: Applied
      type: integer
    - jsonPath: .status.routers.pending
      name: Pending
      type: integer
    - jsonPath: .status.routers.failed
      name: Failed
      type: integer
    - jsonPath: .status.conditions[?(@.type=="Ready")].reason
      name: Reason
      type: string
    - jsonPath: .metadata.creationTimestamp
      name: Age
      type: date
    - jsonPath: .spec.rollout.mode
      name: Rollout
      priority: 1
      type: string
    - jsonPath: .status.rollout.lastUpdatedTarget
      name: Frontier
      priority: 1
      type: string
    - jsonPath: .spec.suspend
      name: Suspended
      priority: 1
      type: boolean
    - jsonPath: .status.conditions[?(@.type=="Ready")].message
      name: Message
      priority: 1
      type: string
    name: v1
    schema:
      openAPIV3Schema:
        description: VRouterBinding renders templates for a set of targets, and keeps
          one VRouterConfig for each.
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
            description: VRouterBindingSpec combines templates, params and targets,
              all from the binding's own namespace.
            properties:
              applyTimeout:
                description: |-
                  ApplyTimeout is how long an apply may run before it is reported as failed. It defaults to 10m, or to a
                  daemon target's timeoutSeconds. With checks, the times of verify come on top.
                maxLength: 32
                type: string
                x-kubernetes-validations:
                - message: must be a duration of at least 1s, such as 90s or 10m
                  rule: duration(self) >= duration('1s')
              deletionPolicy:
                default: Retain
                description: |-
                  DeletionPolicy Delete removes a Merge config's paths from the router when the config is deleted. Retain leaves
                  the router as it is.
                enum:
                - Retain
                - Delete
                type: string
              drift:
                description: Drift says what to do about changes that others make
                  on the router.
                properties:
                  interval:
                    description: Interval is the time between two comparisons. It
                      defaults to 10m. Routers are spread over it.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration of at least 5s, such as 90s or 10m
                      rule: duration(self) >= duration('5s')
                  policy:
                    description: Policy Report, the default, sets the Drifted condition.
                      Correct also applies the config again. Ignore does not look.
                    enum:
                    - Report
                    - Correct
                    - Ignore
                    type: string
                type: object
              dryRun:
                description: |-
                  DryRun asks each router what the present render would change, and writes no config that is applied. The configs
                  that exist carry on as they are.
                type: boolean
              migrate:
                description: |-
                  Migrate has the router run all its migrations on the config block first. That accepts older syntax, and adds
                  defaults of its own.
                type: boolean
              mode:
                default: Replace
                description: |-
                  Mode Replace makes the router equal to the config, keeping only each interface's hw-id. Merge sets the config's
                  paths, removes those that it set before and no longer holds, and touches nothing else.
                enum:
                - Replace
                - Merge
                type: string
              params:
                description: Params is a map of any shape. It overrides paramsRefs,
                  and a target's params override it.
                type: object
                x-kubernetes-preserve-unknown-fields: true
              paramsRefs:
                description: ParamsRefs name VRouterParams, the lowest layer of params.
                  A later one overrides an earlier one.
                items:
                  description: NameRef refers to another resource in the same namespace.
                  properties:
                    name:
                      description: Name is the name of the resource.
                      maxLength: 253
                      minLength: 1
                      type: string
                    namespace:
                      description: Namespace may be left out. If set, it must be the
                        namespace of the resource that holds the reference.
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              rollout:
                description: Rollout can have the configs written in turn. Without
                  it, they are written at once.
                properties:
                  antiAffinityLabels:
                    description: |-
                      AntiAffinityLabels are keys of the targets' labels. No config is written while another router with the same value
                      for one of them is in flight, such as the other half of an HA pair.
                    items:
                      maxLength: 317
                      type: string
                    maxItems: 8
                    type: array
                    x-kubernetes-list-type: set
                  batchSize:
                    anyOf:
                    - type: integer
                    - type: string
                    description: |-
                      BatchSize is how many configs are written together: a count, or a percentage of the targets, which is rounded
                      down. It defaults to 1. A batch has at least 1 and at most 500.
                    x-kubernetes-int-or-string: true
                    x-kubernetes-validations:
                    - message: must be a count of at least 1, or a percentage from
                        1% to 100%
                      rule: 'type(self) == int ? self >= 1 : self.matches(''^(100|[1-9][0-9]?)%$'')'
                  canary:
                    description: Canary is how many routers must have applied a change
                      before any other gets it. It needs mode WaitForApplied.
                    format: int32
                    maximum: 100
                    minimum: 0
                    type: integer
                  mode:
                    default: Disabled
                    description: |-
                      Mode Disabled writes all configs at once. WaitForApplied writes the next batch when the last is applied, and halts
                      on a failure. FixedInterval writes the next after a time, whatever became of the last.
                    enum:
                    - Disabled
                    - WaitForApplied
                    - FixedInterval
                    type: string
                  pollInterval:
                    default: 10s
                    description: PollInterval is how often WaitForApplied looks at
                      its configs, beside watching them.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration, such as 90s or 10m
                      rule: duration(self) == duration(self)
                  waitAfterApplied:
                    default: 0s
                    description: WaitAfterApplied is how long WaitForApplied lets
                      a router run its config before it writes the next.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration, such as 90s or 10m
                      rule: duration(self) == duration(self)
                  waitInterval:
                    description: WaitInterval is the time between two batches of FixedInterval,
                      which needs it to be greater than zero.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration, such as 90s or 10m
                      rule: duration(self) == duration(self)
                type: object
              save:
                default: true
                description: Save writes the configuration to the router's disk after
                  the commit, so that the router boots with it.
                type: boolean
              suspend:
                description: Suspend stops the binding from writing or deleting configs.
                  Those that exist carry on.
                type: boolean
              targetRefs:
                description: TargetRefs name routers. Removing one deletes its VRouterConfig,
                  and deletionPolicy says what that does to the router.
                items:
                  description: NameRef refers to another resource in the same namespace.
                  properties:
                    name:
                      description: Name is the name of the resource.
                      maxLength: 253
                      minLength: 1
                      type: string
                    namespace:
                      description: Namespace may be left out. If set, it must be the
                        namespace of the resource that holds the reference.
                      type: string
                  required:
                  - name
                  type: object
                type: array
                x-kubernetes-list-type: atomic
              targetSelector:
                description: TargetSelector adds the VRouterTargets with these labels,
                  by name after those of targetRefs. It must not be empty.
                properties:
                  matchExpressions:
                    description: matchExpressions is a list of label selector requirements.
                      The requirements are ANDed.
                    items:
                      description: |-
                        A label selector requirement is a selector that contains values, a key, and an operator that
                        relates the key and values.
                      properties:
                        key:
                          description: key is the label key that the selector applies
                            to.
                          type: string
                        operator:
                          description: |-
                            operator represents a key's relationship to a set of values.
                            Valid operators are In, NotIn, Exists and DoesNotExist.
                          type: string
                        values:
                          description: |-
                            values is an array of string values. If the operator is In or NotIn,
                            the values array must be non-empty. If the operator is Exists or DoesNotExist,
                            the values array must be empty. This array is replaced during a strategic
                            merge patch.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                      required:
                      - key
                      - operator
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  matchLabels:
                    additionalProperties:
                      type: string
                    description: |-
                      matchLabels is a map of {key,value} pairs. A single {key,value} in the matchLabels
                      map is equivalent to an element of matchExpressions, whose key field is "key", the
                      operator is "In", and the values array contains only "value". The requirements are ANDed.
                    type: object
                type: object
                x-kubernetes-map-type: atomic
              templateRef:
                description: TemplateRef is the deprecated way to name one template.
                  It is rendered before those of templateRefs.
                properties:
                  name:
                    description: Name is the name of the resource.
                    maxLength: 253
                    minLength: 1
                    type: string
                  namespace:
                    description: Namespace may be left out. If set, it must be the
                      namespace of the resource that holds the reference.
                    type: string
                required:
                - name
                type: object
              templateRefs:
                description: TemplateRefs are rendered in order. Their config blocks
                  are merged as trees and their commands are joined.
                items:
                  description: NameRef refers to another resource in the same namespace.
                  properties:
                    name:
                      description: Name is the name of the resource.
                      maxLength: 253
                      minLength: 1
                      type: string
                    namespace:
                      description: Namespace may be left out. If set, it must be the
                        namespace of the resource that holds the reference.
                      type: string
                  required:
                  - name
                  type: object
                maxItems: 64
                type: array
                x-kubernetes-list-type: atomic
              verify:
                description: Verify paces the checks. Without checks it has no effect.
                properties:
                  confirmTimeout:
                    description: ConfirmTimeout is how long the router then waits
                      for the operator before it undoes the change. It defaults to
                      2m.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 5s to 1h
                      rule: duration(self) >= duration('5s') && duration(self) <=
                        duration('1h')
                  stableFor:
                    description: StableFor is how long the checks must then go on
                      passing, since some damage takes a moment to show. It defaults
                      to 5s.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 0s to 1h
                      rule: duration(self) >= duration('0s') && duration(self) <=
                        duration('1h')
                  timeout:
                    description: Timeout is how long after the commit the checks may
                      take to pass. It defaults to 1m.
                    maxLength: 32
                    type: string
                    x-kubernetes-validations:
                    - message: must be a duration from 1s to 1h
                      rule: duration(self) >= duration('1s') && duration(self) <=
                        duration('1h')
                type: object
            type: object
            x-kubernetes-validations:
            - message: migrate needs mode Replace, since migrations add paths of their
                own
              rule: '!has(self.migrate) || !self.migrate || !has(self.mode) || self.mode
                != ''Merge'''
            - message: deletionPolicy Delete needs mode Merge, since it would leave
                the router empty
              rule: '!has(self.deletionPolicy) || self.deletionPolicy != ''Delete''
                || has(self.mode) && self.mode == ''Merge'''
          status:
            description: VRouterBindingStatus tells whether the configs are written,
              and how their routers took them.
            properties:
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
              observedGeneration:
                description: ObservedGeneration is the generation of the spec that
                  the operator last acted on.
                format: int64
                type: integer
              preview:
                description: Preview is what the routers answered to spec.dryRun.
                  It is complete while the condition Previewed is True.
                properties:
                  failed:
                    description: Failed routers will not answer until a person acts.
                    properties:
                      targets:
                        description: Targets are the first of them.
                        items:
                          description: TargetNote says something of one router.
                          properties:
                            message:
                              description: Message says why the router is listed,
                                or what that means for it.
                              type: string
                            name:
                              description: Name is that of the VRouterTarget.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      total:
                        description: Total is the number of routers before any cut.
                        format: int32
                        type: integer
                    required:
                    - total
                    type: object
                  groups:
                    description: Groups hold the routers that gave the same answer.
                      Those with rejected lines come first, then the largest.
                    items:
                      description: PreviewGroup is one answer, with the routers that
                        gave it.
                      properties:
                        diff:
                          description: Diff is what an apply would change on each
                            of them.
                          properties:
                            digest:
                              description: Digest is the same for equal diffs, also
                                if they are cut. An empty diff has none.
                              type: string
                            lines:
                              description: Lines are paths that go, after "- ", and
                                paths that come, after "+ ". A long list is cut.
                              items:
                                type: string
                              type: array
                              x-kubernetes-list-type: atomic
                            total:
                              description: Total is the number of lines before any
                                cut.
                              format: int32
                              type: integer
                          required:
                          - total
                          type: object
                        rejected:
                          description: Rejected are the lines that each of them refuses.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        targets:
                          description: Targets name the routers.
                          items:
                            type: string
                          type: array
                          x-kubernetes-list-type: atomic
                        totalRejected:
                          description: TotalRejected is the number of those lines
                            in each router's own preview.
                          format: int32
                          type: integer
                        totalTargets:
                          description: TotalTargets is the number of routers before
                            any cut.
                          format: int32
                          type: integer
                      required:
                      - diff
                      - targets
                      - totalTargets
                      type: object
                    type: array
                    x-kubernetes-list-type: atomic
                  pending:
                    description: Pending routers have not answered yet.
                    properties:
                      targets:
                        description: Targets are the first of them.
                        items:
                          description: TargetNote says something of one router.
                          properties:
                            message:
                              description: Message says why the router is listed,
                                or what that means for it.
                              type: string
                            name:
                              description: Name is that of the VRouterTarget.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      total:
                        description: Total is the number of routers before any cut.
                        format: int32
                        type: integer
                    required:
                    - total
                    type: object
                  removed:
                    description: Removed routers are no longer the binding's, and
                      would lose their VRouterConfig.
                    properties:
                      targets:
                        description: Targets are the first of them.
                        items:
                          description: TargetNote says something of one router.
                          properties:
                            message:
                              description: Message says why the router is listed,
                                or what that means for it.
                              type: string
                            name:
                              description: Name is that of the VRouterTarget.
                              type: string
                          required:
                          - name
                          type: object
                        type: array
                        x-kubernetes-list-type: atomic
                      total:
                        description: Total is the number of routers before any cut.
                        format: int32
                        type: integer
                    required:
                    - total
                    type: object
                  totalGroups:
                    description: TotalGroups is the number of groups before any cut.
                    format: int32
                    type: integer
                type: object
              rollout:
                description: Rollout is where a staged rollout stands.
                properties:
                  batch:
                    description: Batch lists the targets that had their turn together
                      with the frontier, and ends in it. A batch of one is left out.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                  canary:
                    description: Canary is how far the latest change has been tried.
                    properties:
                      passed:
                        description: Passed is true once the change has gone on to
                          other routers.
                        type: boolean
                      revision:
                        description: Revision identifies the change. It is a digest
                          of what all the targets render to.
                        type: string
                      targets:
                        description: Targets are the canaries.
                        items:
                          type: string
                        type: array
                        x-kubernetes-list-type: atomic
                    required:
                    - revision
                    type: object
                  lastUpdateTime:
                    description: LastUpdateTime is when that was.
                    format: date-time
                    type: string
                  lastUpdatedTarget:
                    description: 'LastUpdatedTarget is the frontier: the target whose
                      config was written last.'
                    type: string
                  moreRetries:
                    description: MoreRetries counts those that did not fit in retries.
                    format: int32
                    type: integer
                  retries:
                    description: Retries are the targets whose failed configs wait
                      for their turn after a reconcile-now request.
                    items:
                      type: string
                    type: array
                    x-kubernetes-list-type: atomic
                type: object
              routers:
                description: Routers counts the binding's routers by state.
                properties:
                  applied:
                    description: Applied routers have taken the present render.
                    format: int32
                    type: integer
                  drifted:
                    description: Drifted routers have been changed by someone else.
                      Each also counts as one of the above.
                    format: int32
                    type: integer
                  failed:
                    description: Failed routers refused it, or their config could
                      not be rendered or written.
                    format: int32
                    type: integer
                  pending:
                    description: Pending routers have neither taken nor refused it
                      yet.
                    format: int32
                    type: integer
                  total:
                    description: Total is the number of targets.
                    format: int32
                    type: integer
                required:
                - applied
                - failed
                - pending
                - total
                type: object
            type: object
        required:
        - spec
        type: object
    served: true
    storage: true
    subresources:
      status: {}
