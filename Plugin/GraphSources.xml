<ServerManagerConfiguration>
  <ProxyGroup name="filters">
    <SourceProxy name="GraphSources" class="vtkGraphSources" label="Graph Sources">
      <Documentation short_help="Find where the tracer enters."
                     long_help="Find where the tracer enters, since when, and how much.">
        Lists the sources of a tracer test or a plume, the strongest first. Apply it to either graph
        of Multiscale Graph, or to one that was saved as .vtp. Sources has one point each: Share is
        its part of all tracer that the sites have seen, StartTime is when it began, and it lies
        within PositionRadius of the point with 90%. Note says what the record cannot tell.
        Histories has the concentration at each source over time, or the mass per unit of time if it
        is logged.
      </Documentation>

      <InputProperty name="Input" command="SetInputConnection">
        <ProxyGroupDomain name="groups">
          <Group name="sources"/>
          <Group name="filters"/>
        </ProxyGroupDomain>
        <DataTypeDomain name="input_type">
          <DataType value="vtkPolyData"/>
        </DataTypeDomain>
        <Documentation>The Local Graph or the Global Graph.</Documentation>
      </InputProperty>

      <OutputPort index="0" name="Sources"/>
      <OutputPort index="1" name="Histories"/>

      <Hints>
        <ShowInMenu category="Multiscale Graph"/>
        <Visibility replace_input="0"/>
        <RepresentationType port="0" view="RenderView" type="Graph Arrows"/>
        <View port="1" type="XYChartView"/>
        <Plotable/>
      </Hints>
    </SourceProxy>
  </ProxyGroup>
</ServerManagerConfiguration>
