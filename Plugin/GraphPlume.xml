<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphPlume" class="vtkGraphPlume" label="Graph Plume">
      <Documentation short_help="Show a spill as a moving plume."
                     long_help="Show a spill as a plume that moves between the wells.">
        Apply it to the Response Map of a downstream release at a site or a point, and press Play.
        The graph must have a flow field. Response is the rise of the signal, Support says how well
        the record fixes the flow there, and Faded is their product, which fades out where the field
        is only a guess.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>The Response Map of Graph Impulse Response.</Documentation>
      </InputProperty>

      <IntVectorProperty name="Resolution" command="SetResolution"
                         number_of_elements="1" default_values="100">
        <IntRangeDomain name="range" min="2"/>
        <Documentation>
          The number of points along the longer side of the map, from 2 to 1000.
        </Documentation>
      </IntVectorProperty>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <Visibility replace_input="0"/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
