apiVersion: apps/v1
kind: Deployment
metadata:
  name: worker
spec:
  selector:
    matchLabels: { app: worker }
  template:
    metadata:
      labels: { app: worker }
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false # Their variables would look like settings.
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: lyceumd
          image: lyceum
          env:
            - { name: LYCEUM_DATABASE, value: "postgresql://lyceum@postgres/lyceum" }
            - name: PGPASSWORD
              valueFrom: { secretKeyRef: { name: postgres, key: password } }
            - { name: LYCEUM_INSECURE, value: "true" } # Nothing is exposed beyond the cluster.
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: http, containerPort: 8050 }
          readinessProbe:
            httpGet: { path: /healthz, port: http }
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            failureThreshold: 6
          resources:
            requests: { cpu: "2", memory: 6Gi }
            limits: { cpu: "2", memory: 6Gi }
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
      # So that no worker is the store's first server, and takes the admin's token with it.
      initContainers:
        - name: wait-for-front-end
          image: lyceum
          command: [curl, --fail, --silent, --retry, "600", --retry-delay, "2", --retry-all-errors, "http://lyceum:8050/healthz"]
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
      volumes:
        - { name: data, emptyDir: {} }
---
# A worker that is taken away puts its jobs back.
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: worker
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: worker }
  minReplicas: 1
  maxReplicas: 10
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
