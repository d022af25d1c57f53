apiVersion: 1
providers:
  - name: gridwright
    type: file
    options:
      path: /etc/grafana/dashboards
