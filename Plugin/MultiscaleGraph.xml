<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="MultiscaleGraph" class="vtkMultiscaleGraph" label="Multiscale Graph">
      <Documentation short_help="Learn what flows where, and how fast."/>
      <InputProperty name="Input" command="SetInputConnection"/>
      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
